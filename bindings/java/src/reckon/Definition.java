package reckon;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * A loaded definition, with its recording and its link. Any number of threads may use it at once. Its brains, senses,
 * batches and squads keep it from the garbage collector; close it after them.
 */
public final class Definition extends NativeObject {
    final Names names = new Names(this);
    volatile int revision;

    private Definition() {
        super(createEmpty());
    }

    private static long createEmpty() {
        final long[] handle = {0};
        final int status = CApi.reckon_definition_create(CApi.ABI_VERSION, handle);
        if (status != CApi.OK) {
            throw new ReckonException(status, CApi.reckon_status_text(status));
        }
        return handle[0];
    }

    /** The native library's version, such as {@code 1.2.0}. */
    public static String libraryVersion() {
        return CApi.reckon_version();
    }

    /** Loads a file, with those that it includes. */
    public static Definition load(Path file) {
        return loaded(definition -> definition.reload(file));
    }

    /** Loads text, which cannot have an {@code include}. The file's name is only for messages. */
    public static Definition parse(String text, String fileName) {
        return loaded(definition -> definition.reloadText(text, fileName));
    }

    private static Definition loaded(Consumer<Definition> load) {
        final Definition definition = new Definition();
        try {
            load.accept(definition);
            return definition;
        } catch (RuntimeException failure) {
            definition.close();
            throw failure;
        }
    }

    /** Puts an edited file into effect, between ticks. If it throws, nothing has changed. */
    public void reload(Path file) {
        check(CApi.reckon_load_file(handle(), CApi.text(file.toString())));
        readRevision();
    }

    /** The same for text. */
    public void reloadText(String text, String fileName) {
        final byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        check(CApi.reckon_load_text(handle(), bytes, bytes.length, CApi.text(fileName)));
        readRevision();
    }

    /** Counts its loads and pushes. When it changes, read again any params that you keep. */
    public int revision() {
        return revision;
    }

    synchronized void readRevision() {
        final int[] count = {0};
        check(CApi.reckon_revision(handle(), count));
        revision = count[0];
    }

    /** One of the bot's own inputs. {@link Group#input} finds a target's. */
    public Input input(String name) {
        return names.find(Names.INPUT, 0, name);
    }

    /** All of them. */
    public List<Input> inputs() {
        return names.list(Names.INPUT, 0);
    }

    /** A group of targets. */
    public Group group(String name) {
        return names.find(Names.GROUP, 0, name);
    }

    /** All of them. */
    public List<Group> groups() {
        return names.list(Names.GROUP, 0);
    }

    /** A behavior. */
    public Behavior behavior(String name) {
        return names.find(Names.BEHAVIOR, 0, name);
    }

    /** All of them. */
    public List<Behavior> behaviors() {
        return names.list(Names.BEHAVIOR, 0);
    }

    /** A type that the game executes. */
    public ActionType type(String name) {
        return names.find(Names.TYPE, 0, name);
    }

    /** All of them. */
    public List<ActionType> types() {
        return names.list(Names.TYPE, 0);
    }

    /** A priority level. */
    public Priority priority(String name) {
        return names.find(Names.PRIORITY, 0, name);
    }

    /** All of them. */
    public List<Priority> priorities() {
        return names.list(Names.PRIORITY, 0);
    }

    /** A set of behaviors. */
    public BehaviorSet set(String name) {
        return names.find(Names.SET, 0, name);
    }

    /** All of them. */
    public List<BehaviorSet> sets() {
        return names.list(Names.SET, 0);
    }

    /** A kind of bot. */
    public Kind kind(String name) {
        return names.find(Names.KIND, 0, name);
    }

    /** All of them. */
    public List<Kind> kinds() {
        return names.list(Names.KIND, 0);
    }

    /** A param that some behavior has. */
    public Param param(String name) {
        return names.find(Names.PARAM, 0, name);
    }

    /** All of them. */
    public List<Param> params() {
        return names.list(Names.PARAM, 0);
    }

    /** Writes every think of its brains to a file, until the result is closed. */
    public Recording record(Path file) {
        check(CApi.reckon_record_start(handle(), CApi.text(file.toString())));
        return new Recording(this);
    }

    /** Listens for the inspector and {@code reckon attach}, until the result is closed. */
    public Link listen(Link.Options options) {
        return new Link(this, options);
    }

    /** What the tools call a bot or a target. The team colors it on the map. A null text keeps the earlier one. */
    public void label(long now, long id, String name, String team) {
        check(CApi.reckon_label(handle(), now, id, CApi.text(name), CApi.text(team)));
    }

    /** Where the tools show bots and targets. Each id has two of the positions' floats, x and then y. */
    public void locate(long now, long[] ids, float[] positions) {
        if (positions.length != 2L * ids.length) {
            throw new IllegalArgumentException(
                    ids.length + " ids need " + 2L * ids.length + " coordinates, not " + positions.length);
        }
        check(CApi.reckon_locate(handle(), now, ids, positions, ids.length));
    }

    /** Drops the label and the position of something that has despawned. */
    public void forget(long now, long id) {
        check(CApi.reckon_forget(handle(), now, id));
    }

    /** Records an event of the whole match. The text may be null. */
    public void mark(long now, String name, String text) {
        check(CApi.reckon_mark(handle(), now, CApi.text(name), 0, 0, CApi.text(text)));
    }

    /** Records an event of one bot, such as its death. The text may be null. */
    public void mark(long now, String name, long bot, String text) {
        check(CApi.reckon_mark(handle(), now, CApi.text(name), bot, 1, CApi.text(text)));
    }
}
