package reckon;

/** The library refused a call. The message names the place and the cause. */
public final class ReckonException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Status status;

    ReckonException(int code, String message) {
        super(message);
        status = Status.values()[code - 1];
    }

    /** The sort of mistake. */
    public Status status() {
        return status;
    }

    /** In the order of the C API's numbers, from 1. */
    public enum Status {
        /** An object is of another definition, or was closed during the call. */
        BAD_HANDLE,
        /** A name is unknown, or of another definition. */
        BAD_NAME,
        /** A value is out of range, or a call is out of order. */
        BAD_ARGUMENT,
        /** An array is too short. */
        SHORT_ARRAY,
        /** A definition or a saved state cannot be read, or has mistakes. */
        BAD_DATA,
        /** A think was refused, and the brain is unchanged. */
        REFUSED,
        /** A file could not be written, or a link could not be opened. */
        SYSTEM_ERROR,
        /** The library's memory or handles ran out. */
        OUT_OF_MEMORY,
        /** The library is of another version than this jar. */
        WRONG_VERSION;

        int code() {
            return ordinal() + 1;
        }
    }
}
