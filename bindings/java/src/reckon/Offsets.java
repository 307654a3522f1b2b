package reckon;

/** Where each row's items begin in a list of all rows' items: a group's targets, or the claims. */
final class Offsets {
    private final Block block = new Block();
    /** The items of all rows. */
    int count;
    /** How many rows have their offset. */
    private int begun;

    void clear() {
        count = 0;
        begun = 0;
    }

    /** Whether the last item is of this row. */
    boolean endsIn(int row) {
        return begun == row + 1;
    }

    boolean isPast(int row) {
        return begun > row + 1;
    }

    /** Counts an item of a row that it is not past, and returns the item's position. */
    int add(int row) {
        if (begun <= row) {
            complete(row);
            begun = row + 1;
        }
        return count++;
    }

    void copy(int[] offsets, int rows) {
        block.reserve(4L * (rows + 1)).ints.put(0, offsets, 0, rows + 1);
        count = offsets[rows];
        begun = rows + 1;
    }

    /** Gives the remaining rows no items, and returns the address of all the offsets. */
    long complete(int rows) {
        block.reserve(4L * (rows + 1));
        for (int row = begun; row <= rows; row++) {
            block.ints.put(row, count);
        }
        return block.address();
    }
}
