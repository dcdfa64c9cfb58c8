alter table cb_step_run add plan_facts varchar;
alter table cb_partition add witnesses varchar;
alter table cb_step_run add call_revision bigint;
alter table cb_step_run add call_shares varchar;
alter table cb_partition add stage_nanos varchar;
insert into cb_schema (module_name, format_version) values ('batch-steps/2', 2);
