package reckon;

/**
 * A name in a definition. Look it up once: it outlasts reloads. Each has one object, so {@code ==} compares them.
 */
public abstract class Name {
    final Definition definition;
    final long id;
    /** Counts the definition's names from 0, in the order in which they were first used. */
    final int number;
    private final String text;

    Name(Definition definition, long id) {
        this.definition = definition;
        this.id = id;
        number = definition.names.count();
        text = definition.fetchText(
                (bytes, capacity, length) -> CApi.reckon_name_text(definition.handle(), id, bytes, capacity, length));
    }

    /** As the definition spells it. */
    public final String text() {
        return text;
    }

    /** The library takes an equal name of another definition, whose named values may be in another order. */
    final void requireOf(Definition expected) {
        if (definition != expected) {
            throw new ReckonException(ReckonException.Status.BAD_NAME.code(),
                    "the name \"" + text + "\" is of another definition");
        }
    }

    @Override
    public final String toString() {
        return text;
    }
}
