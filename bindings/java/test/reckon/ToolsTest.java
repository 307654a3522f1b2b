package reckon;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static reckon.Fixtures.command;
import static reckon.Fixtures.describe;
import static reckon.Fixtures.misused;
import static reckon.Fixtures.refused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** What the {@code reckon} command sees of a Java host. */
public final class ToolsTest {
    @Rule
    public final TemporaryFolder folder = TemporaryFolder.builder().assureDeletion().build();

    private final Path guard = Fixtures.ROOT.resolve("examples/first_bot/guard.toml");
    private final Definition definition = Definition.load(guard);
    private final Brain brain = new Brain(definition, 1);
    private final Senses senses = new Senses(definition);

    private Thought think(long now) {
        senses.clear();
        senses.set(definition.input("health"), 40);
        senses.addTarget(definition.group("enemies"), 7).set(definition.group("enemies").input("distance"), 10);
        return brain.think(now, senses);
    }

    private static void assertHas(String text, String part) {
        assertTrue(text, text.contains(part));
    }

    @Test
    public void aRecordingHasNamesPositionsAndMarks() {
        final Path file = folder.getRoot().toPath().resolve("match.rkr");
        Recording recording = definition.record(file);
        definition.label(0, 1, "Größe 🔥", "red");
        definition.label(0, 7, "thief", null);
        definition.locate(0, new long[] {1, 7}, new float[] {1, 2, 3.5F, 4.5F});
        think(0);
        definition.mark(0, "death", 1, "by a trap");
        definition.mark(0, "round", null);
        definition.forget(100, 7);
        recording.close();
        recording.close();
        assertHas(command("why", file.toString(), "--bot", "Größe 🔥"), "attack on thief");
        assertHas(command("show", file.toString(), "--bot", "1"), "by a trap");
        assertHas(command("show", file.toString()), "round");
        misused(IllegalArgumentException.class, "need 2", () -> definition.locate(0, new long[1], new float[1]));
        refused(ReckonException.Status.SYSTEM_ERROR, "match.rkr", () -> definition.record(file.resolve("inside")));
    }

    @Test
    public void aRecordingThatDoesNotWatchAsksOnlyWhatIsNeeded() {
        final Definition idle = Definition.parse(
                "format = 2\ninputs.alarm = { lazy = true }\n[[behavior]]\nname = 'rest'", "idle.toml");
        final Brain bot = new Brain(idle, 1);
        final int[] asked = {0};
        try (Recording recording = idle.record(folder.getRoot().toPath().resolve("idle.rkr"))) {
            bot.think(0, new Senses(idle), question -> question.answer(++asked[0]));
            assertEquals(1, asked[0]);
            recording.setWatching(false);
            bot.think(100, new Senses(idle), question -> question.answer(++asked[0]));
            assertEquals(1, asked[0]);
        }
    }

    @Test
    public void aWatchedBrainExplainsItselfAndSavesASnapshot() throws IOException {
        refused(ReckonException.Status.BAD_ARGUMENT, "watch", brain::explain);
        definition.label(0, 7, "thief".repeat(10), null);
        definition.locate(0, new long[] {1, 7}, new float[] {1, 2, 3.5F, 4.5F});
        brain.setWatched(true);
        think(0);
        assertHas(brain.explain(), "Starts attack on thief");
        assertHas(brain.explain(), "patrol: ");
        final Path file = folder.getRoot().toPath().resolve("think.toml");
        brain.saveSnapshot(file);
        assertHas(command("why", file.toString()), "Starts attack on thief");
    }

    @Test(timeout = 60_000)
    public void aPushOverTheLinkChangesWhatTheBotDoes() throws IOException, InterruptedException {
        final String secret = "a token that only this test knows";
        final Path token = Files.writeString(folder.newFile("token").toPath(), secret);
        final Path edited = Files.writeString(folder.newFile("edited.toml").toPath(),
                Files.readString(guard).replace("weight = 0.1", "weight = 9"));
        final int revision = definition.revision();
        final Link.Options options = new Link.Options().address("127.0.0.1").token(secret).maxClients(1);
        final Link link = definition.listen(options.port(0).allowEdits(true));
        try (link) {
            final CompletableFuture<String> client = CompletableFuture.supplyAsync(() -> command("attach",
                    Integer.toString(link.port()), "--token-file", token.toString(), "--push", edited.toString()));
            while (!client.isDone()) {
                link.update(0);
                Thread.sleep(5);
            }
            assertEquals(client.join(), revision + 1, definition.revision());
            assertEquals("patrol", describe(think(0).started()));
        }
        misused(IllegalStateException.class, "this Link is closed", () -> link.update(0));
    }
}
