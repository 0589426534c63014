import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Uses what the JVM takes from malloc, on several threads: direct buffers and zlib's state. */
class Buffers {
    static long roundTrip(int seed) {
        Random random = new Random(seed);
        byte[] bytes = new byte[1 << random.nextInt(18)];
        for (int i = 0; i < bytes.length; i++)
            bytes[i] = (byte) random.nextInt(16);
        try {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
                out.write(bytes);
            }
            try (GZIPInputStream in = new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
                if (!Arrays.equals(bytes, in.readAllBytes()))
                    throw new AssertionError("block " + seed + " changed");
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        CRC32 sum = new CRC32();
        sum.update(ByteBuffer.allocateDirect(bytes.length).put(bytes).flip());
        return sum.getValue();
    }

    public static void main(String[] arguments) {
        for (long sum : IntStream.range(0, 2000).parallel().mapToLong(Buffers::roundTrip).toArray())
            System.out.println(sum);
    }
}
