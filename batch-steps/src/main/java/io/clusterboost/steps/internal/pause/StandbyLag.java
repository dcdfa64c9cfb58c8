package io.clusterboost.steps.internal.pause;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.steps.PauseCheck;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** Asks the standby itself, since the primary forgets one that has disconnected. */
public record StandbyLag(Sql primary, Sql standby, Duration limit) implements PauseCheck {

    @Override
    public Optional<String> reasonToPause() {
        Duration lag = primary.dialect().activity().lagOf(standby, primary);
        return lag.compareTo(limit) > 0
                ? Optional.of(String.format(Locale.ROOT, "the standby is %.1f s behind", lag.toMillis() / 1000.0))
                : Optional.empty();
    }
}
