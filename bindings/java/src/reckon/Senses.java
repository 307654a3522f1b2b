package reckon;

import java.lang.ref.Reference;
import java.util.List;
import java.util.function.Consumer;

/** The inputs of one bot's think: clear, fill, think. Keep one for each thread, and reuse it for every bot. */
public final class Senses extends InputWriter {
    /** It follows the definition's reloads. */
    public Senses(Definition definition) {
        super(definition, definition.create(made -> CApi.reckon_senses_create(definition.handle(), made)));
    }

    @Override
    public void clear() {
        check(CApi.reckon_clear(idleHandle()));
    }

    @Override
    public Senses addTarget(Group group, long id) {
        check(CApi.reckon_senses_add_target(idleHandle(), group.id, id));
        return this;
    }

    @Override
    public Senses set(Input input, double value) {
        input.requireOf(definition);
        input.requireId(false);
        check(CApi.reckon_senses_set(idleHandle(), input.id, value));
        return this;
    }

    @Override
    void writeId(Input input, long id, boolean hasId) {
        input.requireOf(definition);
        input.requireId(true);
        check(CApi.reckon_senses_set_id(idleHandle(), input.id, id, CApi.flag(hasId)));
    }

    @Override
    public void addClaim(Claim claim) {
        final byte[] struct = new byte[Claim.SIZE];
        claim.write(CApi.struct(struct), 0);
        check(CApi.reckon_senses_add_claim(idleHandle(), struct));
    }

    /** Holds the lock that {@link #close} takes, so that the events stay until they are copied. */
    synchronized Thought think(Brain brain, long now, Consumer<Question> answers) {
        check(CApi.reckon_think(idleHandle(), brain.handle(), now, events.address()));
        thinking = true;
        boolean complete = false;
        try {
            while (events.hasQuestions()) {
                events.answer(answers, this);
                check(CApi.reckon_think(handle(), brain.handle(), now, events.address()));
            }
            complete = true;
            events.read();
        } finally {
            thinking = false;
            if (!complete && !isClosed()) {
                clear();
            }
            Reference.reachabilityFence(brain);
        }
        return new Thought(List.copyOf(events.stopped), List.copyOf(events.started), List.copyOf(events.active),
                events.claims());
    }
}
