package reckon;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** Something that a bot can choose to do. */
public final class Behavior extends Name {
    private static final int HAS_FLAG = 1;
    private static final int HAS_INTEGER = 2;
    private static final int HAS_NUMBER = 4;
    private static final int HAS_DURATION = 8;
    private static final int HAS_TEXT = 16;

    Behavior(Definition definition, long id) {
        super(definition, id);
    }

    /** Its value now. A reload may change it. */
    public ParamValue param(Param param) {
        final ByteBuffer value = CApi.sizedStruct(32);
        definition.check(CApi.reckon_get_param(definition.handle(), id, param.id, value.array()));
        final int forms = value.getInt(4);
        return new ParamValue(
                (forms & HAS_FLAG) == 0 ? Optional.empty() : Optional.of(value.getLong(8) != 0),
                (forms & HAS_INTEGER) == 0 ? OptionalLong.empty() : OptionalLong.of(value.getLong(8)),
                (forms & HAS_NUMBER) == 0 ? OptionalDouble.empty() : OptionalDouble.of(value.getDouble(16)),
                (forms & HAS_DURATION) == 0 ? Optional.empty() : Optional.of(Duration.ofMillis(value.getLong(24))),
                (forms & HAS_TEXT) == 0 ? Optional.empty() : Optional.of(paramText(param)));
    }

    private String paramText(Param param) {
        return definition.fetchText((text, capacity, length) ->
                CApi.reckon_param_text(definition.handle(), id, param.id, text, capacity, length));
    }
}
