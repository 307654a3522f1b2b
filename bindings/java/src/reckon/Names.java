package reckon;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The one object for each name of a definition. Reading a known one takes no lock and allocates nothing. */
final class Names {
    static final Sort<Input> INPUT = new Sort<>(1, Input.class, Input::new);
    static final Sort<Group> GROUP = new Sort<>(2, Group.class, Group::new);
    static final Sort<Input> TARGET_INPUT = new Sort<>(3, Input.class, Input::new);
    static final Sort<Behavior> BEHAVIOR = new Sort<>(4, Behavior.class, Behavior::new);
    static final Sort<ActionType> TYPE = new Sort<>(5, ActionType.class, ActionType::new);
    static final Sort<Priority> PRIORITY = new Sort<>(6, Priority.class, Priority::new);
    static final Sort<BehaviorSet> SET = new Sort<>(7, BehaviorSet.class, BehaviorSet::new);
    static final Sort<Kind> KIND = new Sort<>(8, Kind.class, Kind::new);
    static final Sort<Param> PARAM = new Sort<>(9, Param.class, Param::new);

    private final Definition definition;
    /** A hash table by id, at most half full. A reader that misses a new name looks again under the lock. */
    private volatile Name[] table = new Name[64];
    private int count;

    Names(Definition definition) {
        this.definition = definition;
    }

    synchronized int count() {
        return count;
    }

    <N extends Name> N of(Sort<N> sort, long id) {
        final Name known = known(id);
        return sort.type().cast(known != null ? known : add(sort, id));
    }

    <N extends Name> N find(Sort<N> sort, long group, String text) {
        // C text cannot have a NUL, but a name can.
        if (text.indexOf('\0') >= 0) {
            for (N name : list(sort, group)) {
                if (name.text().equals(text)) {
                    return name;
                }
            }
        }
        final byte[] bytes = CApi.text(text);
        return of(sort, definition.create(id -> CApi.reckon_find(definition.handle(), sort.code(), group, bytes, id)));
    }

    <N extends Name> List<N> list(Sort<N> sort, long group) {
        final ByteBuffer ids = definition.fetch(Long.BYTES, (items, capacity, found) ->
                CApi.reckon_list(definition.handle(), sort.code(), group, items, capacity, found));
        return Structs.list(ids, Long.BYTES, at -> of(sort, ids.getLong(at)));
    }

    private Name known(long id) {
        final Name[] names = table;
        for (int slot = firstSlot(names, id);; slot = (slot + 1) & (names.length - 1)) {
            final Name name = names[slot];
            if (name == null || name.id == id) {
                return name;
            }
        }
    }

    private synchronized Name add(Sort<?> sort, long id) {
        Name name = known(id);
        if (name == null) {
            name = sort.maker().make(definition, id);
            if (++count > table.length / 2) {
                final Name[] larger = new Name[table.length * 2];
                Arrays.stream(table).filter(Objects::nonNull).forEach(old -> insert(larger, old));
                table = larger;
            }
            // A reader takes no lock, so the name must be whole before it can be seen.
            VarHandle.releaseFence();
            insert(table, name);
        }
        return name;
    }

    private static void insert(Name[] names, Name name) {
        int slot = firstSlot(names, name.id);
        while (names[slot] != null) {
            slot = (slot + 1) & (names.length - 1);
        }
        names[slot] = name;
    }

    private static int firstSlot(Name[] names, long id) {
        return (int) (id * 0x9E3779B97F4A7C15L >>> 32) & (names.length - 1);
    }

    /** A constructor. */
    interface Maker<N> {
        N make(Definition definition, long id);
    }

    /** One of the C API's sorts of names. */
    record Sort<N extends Name>(int code, Class<N> type, Maker<N> maker) {
    }
}
