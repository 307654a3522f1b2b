package reckon;

/** A kind of bot, with its sets, traits and weights. */
public final class Kind extends Name {
    Kind(Definition definition, long id) {
        super(definition, id);
    }
}
