/** The demo: runs the tool as three processes, kills two of them, and checks what was loaded. */
@NullMarked
package io.clusterboost.examples.load.demo;

import org.jspecify.annotations.NullMarked;
