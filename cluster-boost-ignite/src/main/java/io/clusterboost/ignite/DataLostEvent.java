package io.clusterboost.ignite;

/**
 * Entries were lost together with all the nodes that held them. The repository throws {@link DataLostException} until
 * {@link ClusterRepository#acceptLoss} is called, or this node rejoins a half that has them.
 *
 * @param repository its name
 */
public record DataLostEvent(String repository) {}
