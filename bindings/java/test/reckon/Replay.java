package reckon;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The arena's thinks, as {@code reckon-replay} writes them. tests/replay/replay.hpp describes the file. */
final class Replay {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    final Definition definition;
    final List<Tick> ticks = new ArrayList<>();
    private final List<String[]> bots = new ArrayList<>();

    Replay(Path file) throws IOException {
        final List<String> lines = Files.readAllLines(file);
        definition = Definition.parse(lines.stream().filter(line -> line.startsWith("toml"))
                .map(line -> line.replaceFirst("toml ?", "")).collect(Collectors.joining("\n")), "arena.toml");
        for (String line : lines) {
            final String[] words = line.split(" ");
            switch (words[0]) {
                case "toml" -> { }
                case "bot" -> bots.add(words);
                case "tick" -> ticks.add(new Tick(Long.parseLong(words[1])));
                default -> read(ticks.get(ticks.size() - 1), words, line);
            }
        }
    }

    private void read(Tick tick, String[] words, String line) {
        switch (words[0]) {
            case "rows" -> tick.bots = numbers(words, 1);
            case "finish" -> tick.reports.add(new Report(Integer.parseInt(words[1]), Long.parseLong(words[4]),
                    Outcome.valueOf(words[5].toUpperCase(Locale.ROOT)), Long.parseLong(words[6])));
            case "input" -> tick.columns.add(new Cells(definition.input(words[1]), floats(words, 2)));
            case "offsets" -> tick.offsets = Arrays.stream(numbers(words, 2)).mapToInt(Math::toIntExact).toArray();
            case "ids" -> tick.groups.add(new Members(definition.group(words[1]), tick.offsets, numbers(words, 2)));
            case "column", "answers" -> (words[0].equals("column") ? tick.columns : tick.answers)
                    .add(new Cells(definition.group(words[1]).input(words[2]), floats(words, 3)));
            case "claim" -> tick.claims.add(new Told(Integer.parseInt(words[1]), new Claim(
                    definition.behavior(words[2]),
                    words[3].equals("-") ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(words[3])),
                    Claim.Status.valueOf(words[4].toUpperCase(Locale.ROOT)))));
            case "stopped", "started", "active" -> tick.events.add(line);
            default -> throw new IllegalArgumentException("the replay has an unknown line: " + line);
        }
    }

    private static long[] numbers(String[] words, int first) {
        return Arrays.stream(words, first, words.length).mapToLong(Long::parseUnsignedLong).toArray();
    }

    private static float[] floats(String[] words, int first) {
        final float[] values = new float[words.length - first];
        for (int i = 0; i < values.length; i++) {
            values[i] = Float.intBitsToFloat(Integer.parseUnsignedInt(words[first + i]));
        }
        return values;
    }

    /** By this thread so far. */
    static long allocatedBytes() {
        return THREADS.getCurrentThreadAllocatedBytes();
    }

    /** An end to report before a think. */
    record Report(int row, long run, Outcome outcome, long time) {
    }

    record Cells(Input input, float[] values) {
    }

    record Members(Group group, int[] offsets, long[] ids) {
    }

    record Told(int row, Claim claim) {
    }

    /** It answers its own questions. */
    static final class Tick implements Consumer<Question> {
        final long now;
        final List<Report> reports = new ArrayList<>();
        final List<Members> groups = new ArrayList<>();
        final List<Cells> columns = new ArrayList<>();
        final List<Cells> answers = new ArrayList<>();
        final List<Told> claims = new ArrayList<>();
        final List<String> events = new ArrayList<>();
        long[] bots;
        /** Of the group that is being read. */
        int[] offsets;

        Tick(long now) {
            this.now = now;
        }

        @Override
        public void accept(Question question) {
            final Input input = question.input();
            for (int i = 0; i < answers.size(); i++) {
                if (answers.get(i).input() == input) {
                    question.answer(answers.get(i).values()[question.targetRow()]);
                    return;
                }
            }
        }
    }

    /** One pass over the ticks, with new brains. */
    final class Pass implements AutoCloseable {
        final Batch batch;
        Brain[] rows;
        private final List<Brain> brains = new ArrayList<>();

        Pass(Batch batch) {
            this.batch = batch;
            for (String[] bot : bots) {
                final Brain brain = new Brain(definition, Long.parseLong(bot[1]), Long.parseUnsignedLong(bot[2]));
                Arrays.stream(bot, 3, bot.length).forEach(set -> brain.setEnabled(definition.set(set), true));
                brains.add(brain);
            }
        }

        /** What the benchmark does not time. */
        void prepare(Tick tick) {
            rows = Arrays.stream(tick.bots).mapToObj(bot -> brains.get((int) bot - 1)).toArray(Brain[]::new);
            tick.reports.forEach(report -> rows[report.row()].finish(report.run(), report.outcome(), report.time()));
        }

        /** Returns the sum of the runs that stopped and started, so that reading the events is timed too. */
        long think(Tick tick) {
            batch.clear();
            for (Brain brain : rows) {
                batch.add(brain);
            }
            for (int i = 0; i < tick.groups.size(); i++) {
                final Members members = tick.groups.get(i);
                batch.setTargets(members.group(), members.offsets(), members.ids());
            }
            for (int i = 0; i < tick.columns.size(); i++) {
                batch.setColumn(tick.columns.get(i).input(), tick.columns.get(i).values());
            }
            for (int i = 0; i < tick.claims.size(); i++) {
                batch.addClaim(tick.claims.get(i).row(), tick.claims.get(i).claim());
            }
            batch.think(tick.now, tick);
            return runs(batch.stopped().decisions()) + runs(batch.started());
        }

        private long runs(Decisions decisions) {
            long sum = 0;
            for (int i = 0; i < decisions.size(); i++) {
                sum += decisions.run(i);
            }
            return sum;
        }

        @Override
        public void close() {
            brains.forEach(Brain::close);
        }
    }
}
