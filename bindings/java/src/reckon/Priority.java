package reckon;

/** A priority level. */
public final class Priority extends Name {
    Priority(Definition definition, long id) {
        super(definition, id);
    }
}
