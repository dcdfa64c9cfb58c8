package io.clusterboost.scheduler.internal.zookeeper;

import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooKeeper;

/** A connection to ZooKeeper that replaces its session when that expires. */
public interface ZkSession {

    /** The client of the current session. */
    ZooKeeper client() throws Exception;

    /** The path as {@link #client()} needs it. */
    String resolve(String path);

    /** Creates a node with the session's ACL. The path is not resolved yet. */
    void create(String path, byte[] data, CreateMode mode) throws Exception;

    void close();
}
