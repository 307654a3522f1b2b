package reckon;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;

/** The orders and claims that some bots share. Members may think on many threads; call these between ticks. */
public final class Squad extends NativeObject {
    /** An order of this length lasts until it is cancelled. */
    public static final Duration FOREVER = Duration.ofMillis(Long.MAX_VALUE);

    private static final int LEASE_SIZE = 32;

    private final Definition definition;

    /** A bot joins with {@link Brain#setSquad}. */
    public Squad(Definition definition) {
        super(definition.create(made -> CApi.reckon_squad_create(definition.handle(), made)));
        this.definition = definition;
    }

    /** Sets one of each member's own inputs, for a duration that counts from the next settle. */
    public void order(Input input, Value value, Duration duration) {
        if (input.group().isPresent()) {
            throw new IllegalArgumentException("the input \"" + input + "\" is a target's, so its order needs one");
        }
        give(input, 0, value, duration);
    }

    /** Sets an input of one target, for each member that senses it. */
    public void order(Input input, long target, Value value, Duration duration) {
        if (input.group().isEmpty()) {
            throw new IllegalArgumentException("the input \"" + input + "\" is the bot's own, and takes no target");
        }
        give(input, target, value, duration);
    }

    private void give(Input input, long target, Value value, Duration duration) {
        input.requireOf(definition);
        final OptionalLong id = value.id;
        if (id == null) {
            check(CApi.reckon_squad_order(handle(), input.id, target, value.number.applyAsDouble(input),
                    CApi.millis(duration)));
        } else {
            input.requireId(true);
            check(CApi.reckon_squad_order_id(handle(), input.id, target, id.orElse(0), CApi.flag(id.isPresent()),
                    CApi.millis(duration)));
        }
    }

    /** Ends all orders for an input. */
    public void cancel(Input input) {
        check(CApi.reckon_squad_cancel(handle(), input.id, 0, 0));
    }

    /** Ends its order on one target. */
    public void cancel(Input input, long target) {
        check(CApi.reckon_squad_cancel(handle(), input.id, target, 1));
    }

    /**
     * Grants claims and ends the orders that have run out. Call it once in each tick, after the thinks.
     *
     * @return the new leases, whose bots should think soon
     */
    public List<Lease> settle(long now) {
        final int[] granted = {0};
        check(CApi.reckon_squad_settle(handle(), now, granted));
        return granted[0] == 0 ? List.of() : leases().stream().filter(Lease::isNew).toList();
    }

    /** All that it holds. */
    public List<Lease> leases() {
        final ByteBuffer bytes = fetch(LEASE_SIZE, (items, capacity, count) ->
                CApi.reckon_squad_leases(handle(), items, capacity, count));
        return Structs.list(bytes, LEASE_SIZE, at -> new Lease(definition.names.of(Names.BEHAVIOR, bytes.getLong(at)),
                bytes.get(at + 28) == 0 ? OptionalLong.empty() : OptionalLong.of(bytes.getLong(at + 8)),
                bytes.getLong(at + 16), bytes.getFloat(at + 24), bytes.get(at + 29) != 0));
    }

    /**
     * A claim that a bot holds.
     *
     * @param isNew whether the latest settle gave it
     */
    public record Lease(Behavior behavior, OptionalLong target, long bot, float score, boolean isNew) {
    }
}
