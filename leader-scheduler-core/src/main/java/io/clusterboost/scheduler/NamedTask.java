package io.clusterboost.scheduler;

import org.springframework.util.Assert;

/**
 * Gives a task the name under which its fires are claimed. Every node must schedule it under the same name. Settings
 * come from a {@link PerCluster} annotation on the task's class.
 */
public record NamedTask(String name, Runnable task) implements Runnable {

    public NamedTask {
        Assert.hasText(name, "A task's name must not be blank");
    }

    @Override
    public void run() {
        task.run();
    }

    @Override
    public String toString() {
        return name;
    }
}
