package io.clusterboost.example01;

import org.springframework.stereotype.Component;

/** Prints the notes that this node owns. */
@Component
record ShowShare(Notes notes) implements Runnable {

    @Override
    public void run() {
        System.out.println("On this node: " + notes.getAllLocal());
    }
}
