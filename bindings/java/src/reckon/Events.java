package reckon;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The C API's {@code reckon_events}, and copies of what it points to. */
final class Events {
    private static final int SIZE = 80;
    private static final int REFUSAL_SIZE = 16;

    // The lists, in the order of both their counts and their pointers.
    private static final int QUESTIONS = 0;
    private static final int STOPPED = 1;
    private static final int STARTED = 2;
    private static final int ACTIVE = 3;
    private static final int CLAIMS = 4;
    private static final int REFUSALS = 5;

    final Stops stopped;
    final Decisions started;
    final Decisions active;
    private final Structs claims = new Structs(Claim.SIZE);
    private final Structs refusals = new Structs(REFUSAL_SIZE);
    private final Question question;
    private final Definition definition;
    private final Block struct = new Block();

    Events(Definition definition) {
        this.definition = definition;
        stopped = new Stops(new Decisions(definition, new Structs(Decisions.SIZE)));
        started = new Decisions(definition, new Structs(Decisions.SIZE));
        active = new Decisions(definition, new Structs(Decisions.SIZE));
        question = new Question(definition);
        struct.ints.put(0, SIZE);
    }

    long address() {
        return struct.address();
    }

    void clear() {
        stopped.decisions().structs.count = 0;
        started.structs.count = 0;
        active.structs.count = 0;
        claims.count = 0;
        refusals.count = 0;
    }

    boolean hasQuestions() {
        return struct.ints.get(1 + QUESTIONS) > 0;
    }

    /** The answers that were given before the handler threw still count. */
    void answer(Consumer<Question> handler, NativeObject owner) {
        copy(QUESTIONS, question.structs);
        try {
            for (int index = 0; index < question.structs.count; index++) {
                question.index = index;
                handler.accept(question);
            }
        } finally {
            question.index = -1;
            // A handler that closed the owner has freed the questions.
            if (!owner.isClosed()) {
                question.structs.copyTo(pointer(QUESTIONS));
            }
        }
    }

    void read() {
        copy(STOPPED, stopped.decisions().structs);
        copy(STARTED, started.structs);
        copy(ACTIVE, active.structs);
        copy(CLAIMS, claims);
        copy(REFUSALS, refusals);
    }

    List<Claim.Request> claims() {
        return claims.count == 0 ? List.of()
                : listOf(claims, index -> Claim.Request.read(definition, claims.bytes, claims.at(index)));
    }

    boolean hasRefusals() {
        return refusals.count > 0;
    }

    List<Refusal> refusals(IntFunction<String> messages) {
        return listOf(refusals, index -> {
            final int at = refusals.at(index);
            final long input = refusals.bytes.getLong(at);
            return new Refusal(refusals.bytes.getInt(at + 8),
                    Refusal.Cause.values()[refusals.bytes.getInt(at + 12) - 1],
                    input == 0 ? Optional.empty() : Optional.of(definition.names.of(Names.INPUT, input)),
                    messages.apply(index));
        });
    }

    private static <T> List<T> listOf(Structs structs, IntFunction<T> read) {
        return IntStream.range(0, structs.count).mapToObj(read).toList();
    }

    private void copy(int list, Structs into) {
        into.copyFrom(pointer(list), struct.ints.get(1 + list));
    }

    private long pointer(int list) {
        return struct.longs.get(4 + list);
    }
}
