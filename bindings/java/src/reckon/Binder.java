package reckon;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** What the classes that {@code reckon bindings} generates are built on. It is not for other code. */
public final class Binder {
    private static final ParamValue ABSENT = new ParamValue(Optional.empty(), OptionalLong.empty(),
            OptionalDouble.empty(), Optional.empty(), Optional.empty());

    private final Definition definition;
    private volatile Params params;

    /** Throws unless the model can serve the definition. From then on, so does any reload that it cannot serve. */
    public Binder(Definition definition, String... model) {
        definition.check(CApi.reckon_definition_bind(definition.handle(), CApi.text(String.join("", model))));
        this.definition = definition;
    }

    /** Sets a number, unless it is {@link Input#UNSET}. */
    public static void give(InputWriter into, Input input, float value) {
        if (Float.floatToRawIntBits(value) != Float.floatToRawIntBits(Input.UNSET)) {
            into.set(input, value);
        }
    }

    /** Sets a duration, unless it is null. */
    public static void give(InputWriter into, Input input, Duration value) {
        if (value != null) {
            into.set(input, value);
        }
    }

    /** Sets an id or none, unless it is null. */
    public static void give(InputWriter into, Input input, OptionalLong value) {
        if (value != null) {
            into.setId(input, value);
        }
    }

    /** Sets a named value, unless it is null. */
    public static void give(InputWriter into, Input input, NamedValue value) {
        if (value != null) {
            into.set(input, value.text());
        }
    }

    /** The decision's target, unless that is a position. */
    public static OptionalLong entity(Decision decision) {
        return decision.position().isPresent() ? OptionalLong.empty() : decision.target();
    }

    /** The name of the decision's type. */
    public String type(Decision decision) {
        if (decision.type().definition != definition) {
            throw new IllegalArgumentException("the decision is not of the definition that these bindings are for");
        }
        return decision.type().text();
    }

    /** Empty if no behavior has the param, which a reload may bring about. */
    public ParamValue param(Decision decision, String name) {
        Params known = params;
        if (known == null || known.revision() != definition.revision) {
            known = new Params(definition.revision, new HashMap<>());
            for (Param param : definition.params()) {
                known.byName().put(param.text(), param);
            }
            params = known;
        }
        final Param param = known.byName().get(name);
        return param == null ? ABSENT : decision.behavior().param(param);
    }

    /** A constant of a generated enum. */
    public interface NamedValue {
        /** As the definition spells it. */
        String text();
    }

    /** Those of one revision. */
    private record Params(int revision, Map<String, Param> byName) {
    }
}
