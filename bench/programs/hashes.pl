# Hashes of arrays of strings, built, sorted and dropped.
use strict;
use warnings;

my $total = 0;
for my $round (1 .. 3) {
    my %records;
    for my $i (1 .. 70000) {
        $records{"key$i.$round"} =
          { id => $i, words => [split / /, "a$i bb$round " . "c" x ($i % 70)] };
    }
    $total += length join ",", @{ $records{$_}{words} } for sort keys %records;
}
print "$total\n";
