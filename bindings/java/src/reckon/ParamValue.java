package reckon;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** A behavior's param, in each form that it can be read in. All are empty if the behavior lacks it. */
public record ParamValue(Optional<Boolean> flag, OptionalLong integer, OptionalDouble number,
        Optional<Duration> duration, Optional<String> text) {
}
