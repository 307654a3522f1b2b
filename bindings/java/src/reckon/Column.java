package reckon;

import java.nio.ByteBuffer;

/** One input's cells in a batch: a {@code reckon_column}. */
final class Column {
    static final int SIZE = 32;

    /** Those of its group, or null for one of the bot's own inputs. */
    final Targets targets;
    /** Whether the batch has it in its list. */
    boolean used;
    private final Input input;
    private final Block cells = new Block();
    private final Block hasId = new Block();
    private boolean isId;
    private int count;

    Column(Input input, Targets targets) {
        this.input = input;
        this.targets = targets;
    }

    void clear() {
        count = 0;
        used = false;
    }

    /** How many cells it needs. */
    int length(int rows) {
        return targets == null ? rows : targets.offsets.count;
    }

    /** Call it before each write. */
    void holdIds(boolean ids) {
        if (count == 0 || isId != ids) {
            input.requireId(ids);
            isId = ids;
        }
    }

    void put(int position, float value) {
        extend(position + 1);
        cells.floats.put(position, value);
    }

    void putId(int position, long id, boolean present) {
        requireNoGap(position);
        extend(position + 1);
        cells.longs.put(position, id);
        hasId.bytes.put(position, (byte) CApi.flag(present));
    }

    void copy(float[] values, int length) {
        requireLength(values.length, length);
        reserve(length);
        cells.floats.put(0, values, 0, length);
        count = length;
    }

    /** Without {@code present}, every cell is an id. */
    void copy(long[] ids, boolean[] present, int length) {
        requireLength(present == null ? ids.length : Math.min(ids.length, present.length), length);
        for (int i = 0; i < length; i++) {
            putId(i, ids[i], present == null || present[i]);
        }
    }

    void write(ByteBuffer bytes, int at, int rows) {
        input.requireId(isId);
        requireNoGap(length(rows));
        extend(length(rows));
        bytes.putLong(at, input.id).putInt(at + 8, length(rows)).putInt(at + 12, CApi.flag(isId))
                .putLong(at + 16, cells.address()).putLong(at + 24, isId ? hasId.address() : 0);
    }

    private void requireLength(int given, int length) {
        if (given < length) {
            throw new IllegalArgumentException(
                    "the column of \"" + input + "\" needs " + length + " values, not " + given);
        }
    }

    /** A column of ids has no cell that means "ask". */
    private void requireNoGap(int length) {
        if (isId && count < length && input.isLazy()) {
            throw new IllegalStateException(
                    "the input \"" + input + "\" is a lazy id; set it in all of a batch's rows or in none");
        }
    }

    /** The new cells have no value. */
    private void extend(int length) {
        reserve(length);
        while (count < length) {
            if (isId) {
                hasId.bytes.put(count, (byte) 0);
            } else {
                cells.floats.put(count, Input.UNSET);
            }
            count++;
        }
    }

    private void reserve(int length) {
        cells.reserve((isId ? 8L : 4L) * length);
        if (isId) {
            hasId.reserve(length);
        }
    }
}
