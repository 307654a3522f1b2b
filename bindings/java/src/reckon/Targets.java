package reckon;

import java.nio.ByteBuffer;

/** One group's targets in a batch: a {@code reckon_targets}. */
final class Targets {
    static final int SIZE = 32;

    final Offsets offsets = new Offsets();
    /** Whether the batch has it in its list. */
    boolean used;
    /** A whole array was given for these targets, so there can be no more. */
    boolean fixed;
    private final Group group;
    private final Block ids = new Block();

    Targets(Group group) {
        this.group = group;
    }

    void clear() {
        offsets.clear();
        used = false;
        fixed = false;
    }

    void add(int row, long id) {
        requireOpen();
        final int position = offsets.add(row);
        ids.reserve(8L * (position + 1)).longs.put(position, id);
    }

    void copy(int rows, int[] rowOffsets, long[] targetIds) {
        requireOpen();
        if (rowOffsets.length <= rows) {
            throw new IllegalArgumentException(
                    "the group \"" + group + "\" needs " + (rows + 1L) + " offsets, not " + rowOffsets.length);
        }
        final int count = rowOffsets[rows];
        if (count < 0 || count > targetIds.length) {
            throw new IllegalArgumentException("the offsets of the group \"" + group + "\" end at " + count
                    + ", but it has " + targetIds.length + " ids");
        }
        offsets.copy(rowOffsets, rows);
        ids.reserve(8L * count).longs.put(0, targetIds, 0, count);
        fixed = true;
    }

    private void requireOpen() {
        if (fixed) {
            throw new IllegalStateException("the group \"" + group + "\" already has whole arrays; give its targets"
                    + " once and before its columns, or clear the batch");
        }
    }

    void write(ByteBuffer bytes, int at, int rows) {
        bytes.putLong(at, group.id).putInt(at + 8, rows + 1).putInt(at + 12, offsets.count)
                .putLong(at + 16, offsets.complete(rows)).putLong(at + 24, ids.address());
    }
}
