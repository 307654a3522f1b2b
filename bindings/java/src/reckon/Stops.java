package reckon;

import java.util.AbstractList;
import java.util.RandomAccess;

/** The stops that a batch lists, until its next think or clear. Only {@link #get} allocates. */
public final class Stops extends AbstractList<Stop> implements RandomAccess {
    private static final Stop.Reason[] REASONS = Stop.Reason.values();

    private final Decisions decisions;

    Stops(Decisions decisions) {
        this.decisions = decisions;
    }

    @Override
    public int size() {
        return decisions.size();
    }

    @Override
    public Stop get(int index) {
        return new Stop(decisions.get(index), reason(index));
    }

    /** What stopped, at the same indexes. */
    public Decisions decisions() {
        return decisions;
    }

    /** Why the one at this index stopped. */
    public Stop.Reason reason(int index) {
        return REASONS[decisions.structs.bytes.get(decisions.structs.at(index) + 45)];
    }
}
