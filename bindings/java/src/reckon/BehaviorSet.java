package reckon;

/** A set of behaviors, which a brain turns on or off. */
public final class BehaviorSet extends Name {
    BehaviorSet(Definition definition, long id) {
        super(definition, id);
    }
}
