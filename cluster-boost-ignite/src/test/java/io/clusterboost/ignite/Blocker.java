package io.clusterboost.ignite;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.awaitility.Awaitility;

/** A task that runs until it is interrupted. */
class Blocker implements ClusterTask<String, String> {

    private final Semaphore started = new Semaphore(0);
    private final Semaphore interrupted = new Semaphore(0);

    @Override
    public String run(String argument) {
        started.release();
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException expected) {
            interrupted.release();
        }
        return argument;
    }

    void awaitStart() {
        Awaitility.await().atMost(TestNode.PATIENCE).until(started::tryAcquire);
    }

    void awaitInterrupt() {
        Awaitility.await().atMost(TestNode.PATIENCE).until(interrupted::tryAcquire);
    }
}
