/** Keeps secret job parameters out of the log, the audit and the reasons of failures. */
@NullMarked
package io.clusterboost.admin.internal.secrets;

import org.jspecify.annotations.NullMarked;
