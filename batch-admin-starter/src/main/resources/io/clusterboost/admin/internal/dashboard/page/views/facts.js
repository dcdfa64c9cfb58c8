// What follows from the fields that job executions and step executions share.
import { serverNow } from "../core/http.js";

/** A running step whose figures are older than this is shown with their age. */
export const SILENCE_MILLIS = 5000;

export const isRunning = ({ batchStatus }) => ["STARTING", "STARTED", "STOPPING"].includes(batchStatus);

/** One that completed may have a reason too, such as its count of rejects. */
export const hasFailed = ({ batchStatus }) => ["FAILED", "UNKNOWN", "ABANDONED"].includes(batchStatus);

export function elapsed(execution) {
  const end = isRunning(execution) ? serverNow() : execution.endTime;
  return execution.startTime == null || end == null ? null : end - execution.startTime;
}

/** The step that a reader wants to see first. */
export const stepOfInterest = (steps) =>
  steps.find(isRunning) ?? steps.findLast((step) => step.batchStatus !== "COMPLETED") ?? steps.at(-1);
