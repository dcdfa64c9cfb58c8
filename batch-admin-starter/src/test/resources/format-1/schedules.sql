-- Schedules in format 1, on H2. Later releases must open them, so this file never changes.
create table cb_schema (module_name varchar(100) not null primary key, format_version int not null);
create table cb_schedule (
  schedule_id varchar(36) not null primary key, application varchar(200) not null, job_name varchar(200) not null,
  config varchar not null, time_zone varchar(100) not null, status varchar(10) not null, created_at bigint not null,
  ended_at bigint, execution_ids varchar(2100), fire_at bigint, fire_node varchar(200), fire_outcome varchar(10),
  fire_execution_id bigint, fire_error varchar);
insert into cb_schema values ('batch-schedules', 1);
insert into cb_schedule values
  ('00000000-0000-4000-8000-000000000001', 'billing', 'invoices',
   '{"jobName":"invoices","jobExecutionId":0,"jobParameters":{"region":"north"},"scheduleExpression":null,"initialDelay":0,"afterDelay":0,"interval":0,"persistent":false,"cron":"0 2 * * *","timezone":"Europe/Berlin"}',
   'Europe/Berlin', 'SCHEDULED', 1767100000000, null, '11,12', 1767229200000, 'old', 'RUNNING', 12, null),
  ('00000000-0000-4000-8000-000000000002', 'billing', 'invoices',
   '{"jobName":null,"jobExecutionId":7,"jobParameters":null,"scheduleExpression":{"second":"0","minute":"0","hour":"6","dayOfMonth":"Last","month":"*","dayOfWeek":"*","year":"*","timezone":"","start":null,"end":null},"initialDelay":0,"afterDelay":0,"interval":0,"persistent":true,"cron":null,"timezone":null}',
   'UTC', 'CANCELLED', 1767000000000, 1767050000000, null, null, null, null, null, null);
