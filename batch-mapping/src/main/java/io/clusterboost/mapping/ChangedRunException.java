package io.clusterboost.mapping;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A step refuses to go on, because what it would now do does not fit what it has committed. */
public final class ChangedRunException extends IllegalStateException {

    /** The job parameter that carries an {@link #acceptanceCode}. It must not identify the job instance. */
    public static final String ACCEPT_PARAMETER = "acceptChange";

    private static final long serialVersionUID = 1L;

    private final @Nullable String code;

    private ChangedRunException(String problem, @Nullable String code) {
        super(problem + " To start over, remove what the step has written and start a new job instance."
                + (code == null ? "" : " To go on regardless, restart with " + ACCEPT_PARAMETER + "=" + code + "."));
        this.code = code;
    }

    /** Refuses a change of terms, in a message that begins with {@code who}. */
    public static ChangedRunException of(String who, SealedTerms.Change change) {
        return new ChangedRunException(
                who + " has committed rows, and this has changed since: " + change.describe()
                        + ". Put it back and restart.",
                change.code());
    }

    /** Refuses for another reason, which is given in whole sentences. */
    public static ChangedRunException of(String problem, String code) {
        return new ChangedRunException(problem, code);
    }

    /** The code that accepts this change and no other. Empty if the change is to the target or the key. */
    public Optional<String> acceptanceCode() {
        return Optional.ofNullable(code);
    }

    /** Whether this value of the job parameter, which may list several codes, accepts the change. */
    public boolean isAcceptedBy(@Nullable Object parameter) {
        return code != null && String.valueOf(parameter).contains(code);
    }
}
