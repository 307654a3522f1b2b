package reckon;

/** How an action ended, for {@link Brain#finish}. In the order of the C API's numbers. */
public enum Outcome { DONE, FAILED }
