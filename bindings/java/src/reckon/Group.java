package reckon;

import java.util.List;

/** A group of targets, such as the enemies. */
public final class Group extends Name {
    Group(Definition definition, long id) {
        super(definition, id);
    }

    /** One of the inputs that each of its targets has. */
    public Input input(String name) {
        return definition.names.find(Names.TARGET_INPUT, id, name);
    }

    /** All of them. */
    public List<Input> inputs() {
        return definition.names.list(Names.TARGET_INPUT, id);
    }
}
