#!/bin/sh
# usage: command.sh SCHEME
#
# The interpreter's errors, its options, and input that a script file cannot hold.
set -u
scheme=$1
folder=$(mktemp -d) || exit
trap 'rm -r "$folder"' EXIT
input=$folder/input.scm
failures=0

# check STATUS PATTERN [ARGUMENT...]: runs on $input, and matches all that it writes.
check() {
    wanted="$1 $2"
    shift 2
    output=$("$scheme" "$@" <"$input" 2>&1)
    actual="$? $output"
    # shellcheck disable=SC2254
    case $actual in
    $wanted) ;;
    *)
        printf '%s\n  expected: %s\n  got: %.300s\n' "$(head -c 80 "$input")" "$wanted" "$actual"
        failures=$((failures + 1))
        ;;
    esac
}

# prints SOURCE OUTPUT and fails SOURCE 'LINE: MESSAGE', with backslash escapes in SOURCE.
prints() {
    printf '%b' "$1" >"$input"
    check 0 "$2"
}

fails() {
    printf '%b' "$1" >"$input"
    check 1 "stdin:$2"
}

repeat() {
    yes "$2" | head -n "$1" | tr -d '\n'
}

# Files as editors save them
two_lines=$(printf 'a\nb')
prints '' ''
prints '; only a comment' ''
prints '\0357\0273\0277(display 1)' 1
prints '(display ; one\r\n "a\r\nb")\r\n' "$two_lines"
prints '(display ; one\r "a\rb")\r' "$two_lines"
prints '\t(display "gr\0303\0274n")\f\n\n' "$(printf 'gr\303\274n')"
fails '\r\n\r\n"\r\n"\r\nx' '5: unbound variable x'
printf '\377\376(\0)\0' >"$input"
check 1 '*stdin: not UTF-8 text*'

# Syntax
fails '\n(display\n  (+ 1 2)' '2: this ( is never closed'
fails '1\n\n)' '3: unexpected )'
fails '\n"abc\n' '2: this string is never closed'
fails '"abc\0134' '1: this string is never closed'
fails '"a\n\\q"' '2: unknown escape*'
fails "'" "1: nothing follows this '"
fails '(+\0302\02401)' '1: this line has a no-break space*'
fails '1.5' '1: 1.5 is not an integer'
fails '#true' '1: unknown syntax #true'
fails '(lambda (x\n x) x)' '2: x is declared twice'
for form in '()' '.' '(quote)' "'(. 1)" "'(1 .)" "'(1 . 2 3)" '(if)' '(if 1 2 3 4)' '(lambda)' \
    '(lambda x x)' '(lambda (x))' '(lambda (1) 1)' '(lambda (a . b) a)' '(define)' '(define x)' \
    '(define x 1 2)' '(define () 1)' '(define (1) 1)' '(lambda () (define))' \
    '(lambda () (if 1 (define x 1)))' '(set! 1 2)' '(set! x)' '(let)' '(let x)' '(let (x) x)' \
    '(let ((x)) x)' '(let ((x 1)))' '(cond 1)' '(cond (1))' '(cond (else 1) (2 3))'; do
    fails "\n$form" '2: bad syntax: expected *'
done

# Errors as it runs
fails '(set! nowhere 1)' '1: unbound variable nowhere'
fails '((lambda ()\n (define a b)\n (define b 1) a))' '2: unbound variable b'
fails '(1 2)' '1: expected a procedure, got a number'
fails '(+ 1\n "2")' '1: +: expected a number, got a string'
fails "(- 'a)" '1: -: expected a number, got a symbol'
fails '(define (f x) x)\n(f)' '2: f: expected 1 argument, got 0'
fails '(cons 1 2 3)' '1: cons: expected 2 arguments, got 3'
fails '(-)' '1: -: expected at least 1 argument, got 0'
fails '(make-vector 1 2 3)' '1: make-vector: expected at most 2 arguments, got 3'
fails '(quotient 1 0)' '1: quotient: division by zero'
fails '(remainder 1 0)' '1: remainder: division by zero'
fails '(vector-ref (make-vector 2) 2)' '1: vector-ref: index 2 is outside a vector of 2'
fails '(vector-set! (make-vector 2) -1 0)' '1: vector-set!: index -1 is outside a vector of 2'
fails '(make-vector -1)' '1: make-vector: the length -1 is negative'
fails '(make-vector 4611686018427387903)' '1: out of memory'
fails '(error "100%s")' '1: 100%s'
for form in 4611686018427387904 99999999999999999999 '(+ 4611686018427387903 1)' \
    '(- -4611686018427387904)' '(* 2147483648 2147483648)' '(* 4294967296 4294967296)' \
    '(quotient -4611686018427387904 -1)'; do
    fails "$form" '1: integer overflow'
done

# Long is fine; deep gets a message
prints "(display (+ $(repeat 200000 '1 ')))" 200000
prints "(display (car '($(seq -f 's%g' 100000))))" s1
fails "$(repeat 500000 '(')" '1: nesting is too deep'
fails "$(repeat 500000 "'")x" '1: nesting is too deep'
fails "(cond $(repeat 200000 '(#f 1)'))" '1: nesting is too deep'
printf '(define p (list 1)) (set-car! p p) (display p)' >"$input"
check 1 '((*stdin:1: nesting is too deep'

# The command line
echo '(display 7)' >"$input"
check 0 7 -
check 0 7 --limit=1 "$input"
check 0 'usage: *' --help
check 1 '*usage: *' --unknown
check 1 'usage: *' "$input" "$input"
check 1 "*$folder/missing: No such file*" "$folder/missing"
check 1 "*$folder: Is a directory" "$folder"
for limit in 0 -1 1.5 64M '' 99999999999999999999; do
    check 1 "*--limit takes a whole number of MiB*'$limit'" --limit "$limit"
done

# Last, since the limit cannot be raised again
# shellcheck disable=SC3045
ulimit -s 512
fails '(define (f) (+ 1 (f))) (f)' '1: recursion is too deep'

[ "$failures" -eq 0 ]
