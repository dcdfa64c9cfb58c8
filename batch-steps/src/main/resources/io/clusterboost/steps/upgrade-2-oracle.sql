alter table cb_step_run add plan_facts clob;
alter table cb_partition add witnesses clob;
alter table cb_step_run add call_revision number(19);
alter table cb_step_run add call_shares clob;
alter table cb_partition add stage_nanos clob;
insert into cb_schema (module_name, format_version) values ('batch-steps/2', 2);
