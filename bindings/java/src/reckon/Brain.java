package reckon;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** What one bot is doing, and what it remembers. One thread at a time may use it. */
public final class Brain extends NativeObject {
    private final Definition definition;
    private Squad squad;

    /** With the seed 0. */
    public Brain(Definition definition, long bot) {
        this(definition, bot, 0);
    }

    /** Its random draws depend only on the seed, the bot's id and its own past. */
    public Brain(Definition definition, long bot, long seed) {
        super(definition.create(made -> CApi.reckon_brain_create(definition.handle(), bot, seed, made)));
        this.definition = definition;
    }

    /** Decides what to do. A refused think throws, and leaves the brain unchanged. */
    public Thought think(long now, Senses senses) {
        return think(now, senses, InputWriter.NO_ANSWERS);
    }

    /** The same, with a handler for lazy inputs. If it throws, the brain is unchanged and the senses are cleared. */
    public Thought think(long now, Senses senses, Consumer<Question> answers) {
        return senses.think(this, now, Objects.requireNonNull(answers, "answers"));
    }

    /** Reports how an action ended. The next think lists the stop. False if that run had already stopped. */
    public boolean finish(Decision decision, Outcome outcome, long now) {
        return finish(decision.run(), outcome, now);
    }

    /** The same, by the decision's run. */
    public boolean finish(long run, Outcome outcome, long now) {
        final int[] wasRunning = {0};
        check(CApi.reckon_brain_finish(handle(), run, outcome.ordinal(), now, wasRunning));
        return wasRunning[0] != 0;
    }

    /** What it runs now. */
    public List<Decision> running() {
        return List.copyOf(decisions((items, capacity, count) ->
                CApi.reckon_brain_running(handle(), items, capacity, count)));
    }

    /** Stops all that runs. For a member of a squad, call this and the next two between ticks. */
    public List<Stop> stopAll(long now) {
        return stops((items, capacity, count) -> CApi.reckon_brain_stop_all(handle(), now, items, capacity, count));
    }

    /** Also forgets histories, back-offs and delays. */
    public List<Stop> reset(long now) {
        return stops((items, capacity, count) -> CApi.reckon_brain_reset(handle(), now, items, capacity, count));
    }

    /** Stops all that runs, frees the bot's claims, and closes the brain. */
    public List<Stop> despawn(long now) {
        final List<Stop> stopped =
                stops((items, capacity, count) -> CApi.reckon_brain_despawn(handle(), now, items, capacity, count));
        close();
        return stopped;
    }

    private List<Stop> stops(Filler filler) {
        return List.copyOf(new Stops(decisions(filler)));
    }

    private Decisions decisions(Filler filler) {
        return new Decisions(definition, new Structs(Decisions.SIZE, fetch(Decisions.SIZE, filler)));
    }

    /** Its id. */
    public long bot() {
        return info().getLong(8);
    }

    /** Empty if it has none. */
    public Optional<Kind> kind() {
        final long kind = info().getLong(16);
        return kind == 0 ? Optional.empty() : Optional.of(definition.names.of(Names.KIND, kind));
    }

    /** When its next {@code delay} ends, if one is running. Think then, for an exact reaction time. */
    public OptionalLong nextReady() {
        final long time = info().getLong(24);
        return time == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(time);
    }

    private ByteBuffer info() {
        final ByteBuffer info = CApi.sizedStruct(32);
        check(CApi.reckon_brain_get(handle(), info.array()));
        return info;
    }

    /** Null is none. */
    public void setKind(Kind kind) {
        check(CApi.reckon_brain_set_kind(handle(), kind == null ? 0 : kind.id));
    }

    /** Its thinks then get the squad's orders and request its claims. Null is none. Call it between ticks. */
    public void setSquad(Squad joined) {
        check(CApi.reckon_brain_set_squad(handle(), joined == null ? 0 : joined.handle()));
        Reference.reachabilityFence(joined);
        squad = joined;
    }

    /** Empty if it has none. */
    public Optional<Squad> squad() {
        return Optional.ofNullable(squad);
    }

    /** The value of one of its own inputs unless you set it: its kind's, or else the default. */
    public OptionalDouble trait(Input input) {
        final double[] value = {0};
        check(CApi.reckon_brain_trait(handle(), input.id, value));
        return Double.isNaN(value[0]) ? OptionalDouble.empty() : OptionalDouble.of(value[0]);
    }

    /** Turns a set on or off for this bot. */
    public void setEnabled(BehaviorSet set, boolean enabled) {
        check(CApi.reckon_brain_set_enabled(handle(), set.id, CApi.flag(enabled)));
    }

    /** Whether the set is on. */
    public boolean isEnabled(BehaviorSet set) {
        final int[] enabled = {0};
        check(CApi.reckon_brain_is_enabled(handle(), set.id, enabled));
        return enabled[0] != 0;
    }

    /** Multiplies a behavior's weight for this bot. */
    public void setWeightScale(Behavior behavior, float scale) {
        check(CApi.reckon_brain_set_weight_scale(handle(), behavior.id, scale));
    }

    /** Moves a behavior to another priority for this bot. */
    public void setPriority(Behavior behavior, Priority priority) {
        check(CApi.reckon_brain_set_priority(handle(), behavior.id, priority.id));
    }

    /** Says for this bot whether two priorities keep each other from running. */
    public void setExclusion(Priority first, Priority second, boolean excluded) {
        check(CApi.reckon_brain_set_exclusion(handle(), first.id, second.id, CApi.flag(excluded)));
    }

    /** Replaces a priority's {@code exclusive} for this bot. */
    public void setExclusive(Priority priority, boolean exclusive) {
        check(CApi.reckon_brain_set_exclusive(handle(), priority.id, CApi.flag(exclusive)));
    }

    /** Replaces {@code max_active} for this bot. */
    public void setMaxActive(int count) {
        check(CApi.reckon_brain_set_max_active(handle(), count));
    }

    /** Undoes the five changes above. */
    public void clearChanges() {
        check(CApi.reckon_brain_clear_changes(handle()));
    }

    /** Its whole state, as portable bytes. */
    public byte[] save(long now) {
        return fetch(1, (bytes, capacity, count) -> CApi.reckon_brain_save(handle(), now, bytes, capacity, count))
                .array();
    }

    /**
     * Takes over a saved state with its bot's id, and moves the cooldowns on by the time that the bot was away.
     *
     * @return a line for each thing that the definition no longer has
     */
    public List<String> load(byte[] saved, long now, Duration away) {
        final int[] dropped = {0};
        check(CApi.reckon_brain_load(handle(), saved, saved.length, now, CApi.millis(away), dropped));
        return dropped[0] == 0 ? List.of() : message().lines().toList();
    }

    /** A watched brain keeps its latest think, and is asked all its lazy inputs. */
    public void setWatched(boolean watched) {
        check(CApi.reckon_brain_watch(handle(), CApi.flag(watched)));
    }

    /** Every candidate's score and result in the latest think of a watched brain. */
    public String explain() {
        return fetchText((text, capacity, length) -> CApi.reckon_brain_explain(handle(), text, capacity, length));
    }

    /** Writes the latest think of a watched brain to a file, for the command and the inspector. */
    public void saveSnapshot(Path file) {
        check(CApi.reckon_brain_save_snapshot(handle(), CApi.text(file.toString())));
    }
}
