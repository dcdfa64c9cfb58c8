package io.clusterboost.steps.internal.call;

import io.clusterboost.steps.internal.reject.RejectPolicy;
import io.clusterboost.steps.internal.stage.CallFailure;
import io.clusterboost.steps.internal.stage.Stage;
import io.clusterboost.steps.internal.stage.Stages;

/** Says what the last failure of a call means for its rows. */
final class CallErrors {

    private CallErrors() {}

    /**
     * The failure itself if it makes a row a bad one, and otherwise a {@link CallFailure}. Where any column is
     * sensitive, that quotes neither the row's key nor a message from the user's code.
     */
    static Exception explained(Throwable failure, PendingCall call, Stages stages, RejectPolicy rejects, String place) {
        boolean batched = ((Stage.Remote) stages.get(call.stage)).batched();
        return !batched && failure instanceof Exception exception && rejects.blamesRowInStage(exception)
                ? exception
                : fatal(failure, call, stages, rejects, place);
    }

    static CallFailure fatal(Throwable failure, PendingCall call, Stages stages, RejectPolicy rejects, String place) {
        boolean batched = ((Stage.Remote) stages.get(call.stage)).batched();
        boolean aboutData = batched && failure instanceof Exception exception && rejects.blamesRowInStage(exception);
        boolean discreet = !rejects.sensitive().isEmpty();
        boolean ours = failure instanceof CallFailure;
        String message = "The stage '%s' failed for %s%s%s: %s%s"
                .formatted(
                        stages.nameOf(call.stage),
                        batched ? "the batch that begins with " : "",
                        discreet ? "a row" : place,
                        call.tries > 1 ? " after " + call.tries + " tries" : "",
                        ours
                                ? failure.getMessage()
                                : discreet ? failure.getClass().getName() : failure,
                        aboutData ? ". To set one item aside, call reject(index, reason) on the batch." : "");
        return new CallFailure(message, discreet ? null : ours ? failure.getCause() : failure);
    }
}
