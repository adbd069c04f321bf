export const ORDERS = `
alter table customers add column tier text, add column tags text[];
`;
