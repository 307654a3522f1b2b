package reckon;

import java.nio.ByteBuffer;
import java.util.OptionalLong;

/** What a bot is told of a claim, by a host that grants claims itself. With a {@link Squad} you need none. */
public record Claim(Behavior behavior, OptionalLong target, Status status) {
    static final int SIZE = 32;

    void write(ByteBuffer bytes, int at) {
        bytes.putLong(at, behavior.id).putLong(at + 8, target.orElse(0))
                .put(at + 24, (byte) CApi.flag(target.isPresent())).put(at + 25, (byte) status.ordinal());
    }

    /** In the order of the C API's numbers. */
    public enum Status { GRANTED, TAKEN }

    /** A claim that a bot wants. */
    public record Request(int row, Behavior behavior, OptionalLong target, float score) {
        static Request read(Definition definition, ByteBuffer bytes, int at) {
            return new Request(bytes.getInt(at + 16), definition.names.of(Names.BEHAVIOR, bytes.getLong(at)),
                    bytes.get(at + 24) == 0 ? OptionalLong.empty() : OptionalLong.of(bytes.getLong(at + 8)),
                    bytes.getFloat(at + 20));
        }
    }
}
