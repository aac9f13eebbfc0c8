export const EXAMPLES = {
  "Product mix":
    "A bakery makes loaves and cakes. A loaf needs 500 g of flour and 10 minutes in the oven, " +
    "and a cake needs 300 g of flour and 30 minutes in the oven. There are 15 kg of flour and " +
    "9 hours of oven time. The profit is $3 on a loaf and $5 on a cake. How many of each should " +
    "it bake to maximize profit?",
  Diet:
    "A kg of barley has 12 units of protein and 4 units of fat, and costs $2. A kg of lentils has " +
    "25 units of protein and 2 units of fat, and costs $3. A feed must supply at least 200 units " +
    "of protein and at least 40 units of fat. How many kg of each should be used to minimize cost?",
  Algebra:
    "maximize 5 mugs + 8 bowls + 2 vases\nsubject to\n  clay: 2 mugs + 4 bowls + 3 vases <= 80\n" +
    "  sales: mugs <= 30\n  order: bowls >= 2",
};
