package reckon;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One of the bot's own inputs, or one that each target of a group has. */
public final class Input extends Name {
    /** In a column, or from a generated interface: no value, so the input has its default or trait, or is asked. */
    public static final float UNSET = Float.intBitsToFloat(0x7FD1A2E5);

    private volatile Facts facts;

    Input(Definition definition, long id) {
        super(definition, id);
        facts = readFacts(null);
    }

    /** What it takes. */
    public ValueType type() {
        return facts().type();
    }

    /** Empty for one of the bot's own. */
    public Optional<Group> group() {
        return facts().group();
    }

    /** Its named values, each at the position that stands for it in a column. A reload may reorder them. */
    public List<String> values() {
        return facts().values();
    }

    /** Whether a think asks for it, if it needs it. */
    public boolean isLazy() {
        return facts().lazy();
    }

    /** Whether a formula gives it, so that you do not. */
    public boolean isDerived() {
        return facts().derived();
    }

    /** Whether it has a value when you give none. */
    public boolean hasDefault() {
        return facts().defaulted();
    }

    double number(Duration value) {
        require(type() == ValueType.DURATION, "a duration");
        return CApi.millis(value);
    }

    double number(boolean value) {
        require(type() == ValueType.NUMBER, "a flag");
        return CApi.flag(value);
    }

    double number(String value) {
        final Integer known = facts().positions().get(value);
        if (known != null) {
            return known;
        }
        // The library words the error, with a suggestion.
        final int[] position = {0};
        definition.check(CApi.reckon_find_value(definition.handle(), id, CApi.text(value), position));
        return position[0];
    }

    /** The number as a column or an answer holds it. The library never sees what the float has lost. */
    float cell(double value) {
        final float cell = (float) value;
        if (cell != value && value == Math.rint(value) && facts().exact()) {
            throw new IllegalArgumentException("the value " + (long) value + " of the input \"" + this
                    + "\" does not fit in a 32-bit float, so \"equals\" would take it for a neighbor; keep such"
                    + " numbers within 16,777,216, or give the input type = \"id\"");
        }
        return cell;
    }

    void requireId(boolean isId) {
        require(isId == (type() == ValueType.ID), isId ? "an id" : "a number");
    }

    private void require(boolean fits, String given) {
        if (!fits) {
            throw new IllegalArgumentException("the input \"" + this + "\" takes " + type().words + ", not " + given);
        }
    }

    private Facts facts() {
        Facts known = facts;
        if (known.revision() != definition.revision) {
            known = readFacts(known);
            facts = known;
        }
        return known;
    }

    /** If a reload removes the input or gives it a formula, the library ignores what the game goes on setting. */
    private Facts readFacts(Facts old) {
        final int revision = definition.revision;
        final ByteBuffer info = CApi.sizedStruct(24);
        final int status = CApi.reckon_get_input(definition.handle(), id, info.array());
        final boolean derived = info.get(21) != 0;
        if (old != null && (status == ReckonException.Status.BAD_NAME.code() || derived)) {
            return new Facts(revision, old.type(), old.group(), old.values(), old.positions(), false, derived, false,
                    false);
        }
        definition.check(status);
        final List<String> values = new ArrayList<>();
        final Map<String, Integer> positions = new HashMap<>();
        while (values.size() < info.getInt(16)) {
            final String value = definition.fetchText((text, capacity, length) ->
                    CApi.reckon_value_text(definition.handle(), id, values.size(), text, capacity, length));
            positions.put(value, values.size());
            values.add(value);
        }
        final long group = info.getLong(8);
        return new Facts(revision, ValueType.values()[info.getInt(4)],
                group == 0 ? Optional.empty() : Optional.of(definition.names.of(Names.GROUP, group)),
                List.copyOf(values), positions, info.get(20) != 0, derived, info.get(22) != 0, info.get(23) != 0);
    }

    /** What an input takes, in the order of the C API's numbers. */
    public enum ValueType {
        /** A number or a flag. */
        NUMBER("a number"),
        /** A duration, or a number of milliseconds. */
        DURATION("a duration"),
        /** One of {@link Input#values}, or its position. */
        NAMED_VALUE("a named value"),
        /** An id, or none. */
        ID("an id");

        private final String words;

        ValueType(String words) {
            this.words = words;
        }
    }

    /** What one revision of the definition says of the input. */
    private record Facts(int revision, ValueType type, Optional<Group> group, List<String> values,
            Map<String, Integer> positions, boolean lazy, boolean derived, boolean defaulted, boolean exact) {
    }
}
