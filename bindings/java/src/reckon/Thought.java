package reckon;

import java.util.List;

/**
 * The events of one bot's think. Cancel what stopped, and then begin what started.
 *
 * @param claims only for a host that grants claims itself
 */
public record Thought(List<Stop> stopped, List<Decision> started, List<Decision> active, List<Claim.Request> claims) {
}
