package reckon;

/** A decision that has stopped. Cancel its action. */
public record Stop(Decision decision, Reason reason) {
    /** In the order of the C API's numbers. */
    public enum Reason { DONE, FAILED, TIMED_OUT, TARGET_LOST, INTERRUPTED }
}
