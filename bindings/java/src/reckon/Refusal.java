package reckon;

import java.util.Optional;

/**
 * A bot of a batch whose think was refused. It is unchanged.
 *
 * @param input the one at fault, if any
 * @param message a line for a log
 */
public record Refusal(int row, Cause cause, Optional<Input> input, String message) {
    /** In the order of the C API's numbers, from 1. */
    public enum Cause { UNSET_INPUT, UNANSWERED, WRONG_VALUE, OTHER }
}
