export const KINDS = {
  short: "Short answer",
  choice: "Multiple choice",
  cloze: "Fill in the blank",
  truefalse: "True or false",
};
