package reckon;

import java.util.Optional;
import java.util.OptionalLong;

/**
 * One run of a behavior, or of one of its steps.
 *
 * @param row the bot's position in its batch, or else 0
 * @param type what the game executes
 * @param position where the target is, if its group has {@code positions}
 * @param run tells this run from the brain's others, for {@link Brain#finish}
 * @param step counts from 0
 * @param score of one that started or is active
 */
public record Decision(int row, Behavior behavior, ActionType type, OptionalLong target, Optional<Position> position,
        long run, int step, float score) {
}
