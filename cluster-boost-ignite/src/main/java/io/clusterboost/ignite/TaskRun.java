package io.clusterboost.ignite;

/**
 * One run of a task or a chain step on one node.
 *
 * @param id tells this run from every other
 * @param taskName the name of the task's class, which the node may lack
 * @param order sorts runs across nodes: it is higher than that of whatever led to this run, whatever the clocks say
 */
public record TaskRun(String id, String trackingId, String taskName, ClusterNode node, long order) {

    /**
     * The id of a step of a call, on the node at this position in the call's group. A call that is given no tracking id
     * uses its own id as one, so the ids of its runs follow from that.
     */
    public static String idOf(String callId, int position, int step) {
        return callId + ":" + position + ":" + step;
    }
}
