import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** What the workloads share. Each does the work of the C file of the same name. */
final class Workload {
    private static long randomState = 1;

    static int randomBelow(int bound) {
        randomState = randomState * 6364136223846793005L + 1442695040888963407L;
        return (int) ((randomState >>> 32) * bound >>> 32);
    }

    static double residentMib() throws IOException {
        String status = Files.readString(Path.of("/proc/self/status"));
        return Double.parseDouble(status.split("VmRSS:")[1].split("kB")[0]) / 1024;
    }

    static void printFigure(String name, double value) {
        System.out.printf(Locale.ROOT, "figure %s %f%n", name, value);
    }

    static void finish(long checksum) {
        Stall.print();
        System.out.println("checksum " + Long.toUnsignedString(checksum));
    }
}
