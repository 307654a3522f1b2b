package reckon;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** Times a batch against the C++ one, taking turns on one replay. Its arguments are reckon-replay and that file. */
public final class Benchmark {
    private static final double MOST_RATIO = 1.3;
    private static final int ROUNDS = 3;
    private static final int PASSES = 5;
    /** Until the JIT compiler has finished. */
    private static final int WARMING_PASSES = 10;

    private final Replay replay;
    private final Batch batch;
    private long allocated;

    private Benchmark(Replay replay) {
        this.replay = replay;
        batch = new Batch(replay.definition);
    }

    public static void main(String[] arguments) throws IOException {
        final Benchmark benchmark = new Benchmark(new Replay(Path.of(arguments[1])));
        benchmark.time(WARMING_PASSES);
        benchmark.allocated = 0;
        double cpp = Double.MAX_VALUE;
        double java = Double.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            final Process child = new ProcessBuilder(arguments[0], "time", arguments[1], Integer.toString(PASSES))
                    .redirectError(ProcessBuilder.Redirect.INHERIT).start();
            cpp = Math.min(cpp,
                    Double.parseDouble(new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8)));
            java = Math.min(java, benchmark.time(PASSES));
        }
        System.out.printf(Locale.ROOT, "java=%.2f (%.0f ns a think, C++ %.0f ns), %d bytes allocated once warm%n",
                java / cpp, java, cpp, benchmark.allocated);
        if (java / cpp > MOST_RATIO || benchmark.allocated > 0) {
            System.err.println("The target is at most " + MOST_RATIO + ", and no allocation.");
            System.exit(1);
        }
    }

    /** Nanoseconds a think, from the least time that each tick took. */
    private double time(int passes) {
        final long[] least = new long[replay.ticks.size()];
        Arrays.fill(least, Long.MAX_VALUE);
        long runs = 0;
        for (int turn = 0; turn < passes; turn++) {
            try (Replay.Pass pass = replay.new Pass(batch)) {
                for (int i = 0; i < least.length; i++) {
                    final Replay.Tick tick = replay.ticks.get(i);
                    pass.prepare(tick);
                    final long bytes = Replay.allocatedBytes();
                    final long start = System.nanoTime();
                    runs += pass.think(tick);
                    least[i] = Math.min(least[i], System.nanoTime() - start);
                    allocated += Replay.allocatedBytes() - bytes;
                }
            }
        }
        if (runs == 0) {
            throw new IllegalStateException("nothing started, so there is nothing to time");
        }
        return (double) Arrays.stream(least).sum() / replay.ticks.stream().mapToInt(tick -> tick.bots.length).sum();
    }
}
