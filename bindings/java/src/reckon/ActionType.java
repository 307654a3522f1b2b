package reckon;

/** A behavior's {@code type}, or one of its steps: what the game executes. */
public final class ActionType extends Name {
    ActionType(Definition definition, long id) {
        super(definition, id);
    }
}
