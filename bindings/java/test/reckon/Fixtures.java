package reckon;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.function.ThrowingRunnable;

/** What the tests share. The script {@code check} sets the properties. */
final class Fixtures {
    static final Path ROOT = Path.of(System.getProperty("reckon.root"));
    static final Path SOLDIER = ROOT.resolve("tests/bindings/data/soldier.toml");

    private Fixtures() {
    }

    static Definition soldier() {
        return Definition.load(SOLDIER);
    }

    /** With each old text replaced by the one after it. */
    static String soldierText(String... edits) throws IOException {
        String text = Files.readString(SOLDIER);
        for (int i = 0; i < edits.length; i += 2) {
            assertTrue(edits[i], text.contains(edits[i]));
            text = text.replace(edits[i], edits[i + 1]);
        }
        return text;
    }

    static void refused(ReckonException.Status status, String words, ThrowingRunnable call) {
        final ReckonException thrown = assertThrows(ReckonException.class, call);
        assertTrue(thrown.getMessage(), thrown.getMessage().contains(words));
        assertEquals(status, thrown.status());
    }

    static void misused(Class<? extends RuntimeException> type, String words, ThrowingRunnable call) {
        final String message = assertThrows(type, call).getMessage();
        assertTrue(message, message.contains(words));
    }

    /** Such as {@code "fire_laser 7, idle"}. */
    static String describe(List<Decision> decisions) {
        return decisions.stream()
                .map(one -> one.behavior() + (one.target().isPresent() ? " " + one.target().getAsLong() : ""))
                .sorted().collect(Collectors.joining(", "));
    }

    /** Runs the {@code reckon} command, and returns all that it prints. */
    static String command(String... arguments) {
        final List<String> words = new ArrayList<>(List.of(System.getProperty("reckon.command")));
        words.addAll(List.of(arguments));
        try {
            final Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
            return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new AssertionError(failure);
        }
    }
}
