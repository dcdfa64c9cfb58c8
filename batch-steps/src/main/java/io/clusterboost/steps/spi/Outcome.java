package io.clusterboost.steps.spi;

/** How a crew ended. Applications do not use it. */
public sealed interface Outcome {

    /** It was told to stop, its node is leaving, or it lost a partition. */
    record Stopped() implements Outcome {}

    /**
     * The node does not work on this step.
     *
     * @param byChoice whether its settings say so, in which case another node may yet come; otherwise it is unable
     */
    record Refused(String reason, boolean byChoice) implements Outcome {}

    /** A worker met an error that waiting does not cure. */
    record Failed(Throwable cause) implements Outcome {}
}
