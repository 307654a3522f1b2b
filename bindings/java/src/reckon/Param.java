package reckon;

/** The name of a value that behaviors give to the game. {@link Behavior#param} reads it. */
public final class Param extends Name {
    Param(Definition definition, long id) {
        super(definition, id);
    }
}
