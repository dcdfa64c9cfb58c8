alter table cb_step_run add plan_facts clob;
insert into cb_schema (module_name, format_version) values ('batch-steps/2', 2);
