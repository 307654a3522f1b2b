package reckon;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** All that a batch was given, in native memory: a {@code reckon_rows}. */
final class Rows {
    private static final int SIZE = 64;

    private final Definition definition;
    /** Keeps them from the collector. */
    private final List<Brain> brains = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();
    private final List<Targets> groups = new ArrayList<>();
    private final Offsets claimOffsets = new Offsets();
    /** A whole array was given for these rows, so there can be no more. */
    private boolean fixed;

    // By the numbers of their names. They outlast a clear.
    private Column[] allColumns = new Column[0];
    private Targets[] allGroups = new Targets[0];

    private final Block struct = new Block();
    private final Block handles = new Block();
    private final Block columnStructs = new Block();
    private final Block groupStructs = new Block();
    private final Block claims = new Block();

    Rows(Definition definition) {
        this.definition = definition;
    }

    int count() {
        return brains.size();
    }

    Brain brain(int row) {
        return brains.get(row);
    }

    void clear() {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).clear();
        }
        for (int i = 0; i < groups.size(); i++) {
            groups.get(i).clear();
        }
        brains.clear();
        columns.clear();
        groups.clear();
        claimOffsets.clear();
        fixed = false;
    }

    void add(Brain brain) {
        if (fixed) {
            throw new IllegalStateException("add all brains before the first whole array, or clear the batch");
        }
        handles.reserve(8L * (count() + 1)).longs.put(count(), brain == null ? 0 : brain.handle());
        brains.add(brain);
    }

    int lastRow() {
        if (brains.isEmpty()) {
            throw new IllegalStateException("add a brain to the batch before its inputs");
        }
        return count() - 1;
    }

    /** The cell of the last bot, or of its last target. */
    int lastCell(Column column, Input input) {
        if (column.targets == null) {
            return lastRow();
        }
        if (!column.targets.offsets.endsIn(lastRow())) {
            throw new IllegalStateException("add a target to its group before you set \"" + input + '"');
        }
        return column.targets.offsets.count - 1;
    }

    void addClaim(int row, Claim claim) {
        if (claimOffsets.isPast(Objects.checkIndex(row, count()))) {
            throw new IllegalStateException("add the claims in the order of their rows");
        }
        final int at = claimOffsets.count * Claim.SIZE;
        claim.write(claims.reserve((long) at + Claim.SIZE).bytes, at);
        claimOffsets.add(row);
    }

    void setTargets(Group group, int[] offsets, long[] ids) {
        targets(group).copy(count(), offsets, ids);
        fixed = true;
    }

    Targets targets(Group group) {
        group.requireOf(definition);
        if (group.number >= allGroups.length) {
            allGroups = Arrays.copyOf(allGroups, group.number + 1);
        }
        if (allGroups[group.number] == null) {
            allGroups[group.number] = new Targets(group);
        }
        final Targets targets = allGroups[group.number];
        if (!targets.used) {
            targets.used = true;
            groups.add(targets);
        }
        return targets;
    }

    Column column(Input input, boolean ids) {
        input.requireOf(definition);
        Column column = input.number < allColumns.length ? allColumns[input.number] : null;
        if (column == null || !column.used) {
            input.requireId(ids);
            column = use(input);
        }
        column.holdIds(ids);
        return column;
    }

    /** The same, for a whole array. */
    Column wholeColumn(Input input, boolean ids) {
        final Column column = column(input, ids);
        if (column.targets == null) {
            fixed = true;
        } else {
            column.targets.fixed = true;
        }
        return column;
    }

    private Column use(Input input) {
        final Targets targets = input.group().isPresent() ? targets(input.group().get()) : null;
        if (input.number >= allColumns.length) {
            allColumns = Arrays.copyOf(allColumns, input.number + 1);
        }
        if (allColumns[input.number] == null) {
            allColumns[input.number] = new Column(input, targets);
        }
        final Column column = allColumns[input.number];
        column.used = true;
        columns.add(column);
        return column;
    }

    /** The address is good until the next change. */
    long write() {
        columnStructs.reserve((long) Column.SIZE * columns.size());
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).write(columnStructs.bytes, i * Column.SIZE, count());
        }
        groupStructs.reserve((long) Targets.SIZE * groups.size());
        for (int i = 0; i < groups.size(); i++) {
            groups.get(i).write(groupStructs.bytes, i * Targets.SIZE, count());
        }
        final boolean hasClaims = claimOffsets.count > 0;
        struct.ints.put(0, SIZE).put(1, count()).put(2, columns.size()).put(3, groups.size())
                .put(4, hasClaims ? count() + 1 : 0).put(5, claimOffsets.count);
        struct.longs.put(3, handles.address()).put(4, columnStructs.address()).put(5, groupStructs.address())
                .put(6, hasClaims ? claimOffsets.complete(count()) : 0).put(7, claims.address());
        return struct.address();
    }
}
