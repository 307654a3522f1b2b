package reckon;

/** A point on the game's map. */
public record Position(float x, float y) {
    /** The point that a target of a group with {@code positions} stands for. */
    public static Position of(long target) {
        final float[] point = new float[2];
        CApi.reckon_positions_of(new long[] {target}, 1, point);
        return new Position(point[0], point[1]);
    }

    /** The id that it has as a target. */
    public long id() {
        return CApi.reckon_position_id(x, y);
    }
}
