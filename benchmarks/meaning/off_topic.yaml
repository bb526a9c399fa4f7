# Model-written. Messages that none of the knowledge bases answers.
tuning:
  zh: 明天会下雨吗 | 给我唱首歌 | 在吗 | 好的 | 你几岁了 | 饺子怎么包 | 世界杯谁赢了 | 怎么学好数学 | 房价还会跌吗 | 推荐一部电影 | 我心情不好 | qwerty | 地球为什么是圆的 | 怎么追女生 | 图书馆几点关门 | 黄金多少钱一克 | 怎么养多肉 | 水管漏了怎么办 | 123456 | 怎么申请低保
  en: will it rain tomorrow | sing me a song | hello | ok thanks | how old are you | how do I bake bread | who won the world cup | how do I learn algebra | will house prices fall | recommend a film | I feel lonely | qwerty | why is the sky blue | how do I ask someone out | what time does the library close | how much is gold | how do I grow tomatoes | what if my sink leaks | 123456 | how do I apply for a mortgage
held_out:
  zh: 今天星期几 | 说个绕口令 | 早上好 | 再见 | 你是机器人吗 | 鱼香肉丝怎么做 | 篮球比赛几点开始 | 怎么写简历 | 比特币能买吗 | 有什么好看的小说 | 我好无聊 | zxcvb | 月亮离我们多远 | 猫不吃饭怎么办 | 怎么办理离婚 | 吉他难学吗 | 头发掉得厉害 | 怎么交电费 | 嘿嘿 | 长城有多长
  en: what day is it | tell me a riddle | good morning | bye | are you a robot | how do I cook rice | when does the game start | how do I write a resume | should I buy bitcoin | any good novels | I am bored | zxcvb | how far is the moon | my cat won't eat | how do I file for divorce | is guitar hard to learn | my hair is falling out | how do I pay my electricity bill | lol | how tall is Everest
