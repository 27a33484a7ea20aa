"""Speed measurements of wordrack and its peers. They are not part of the tests."""
